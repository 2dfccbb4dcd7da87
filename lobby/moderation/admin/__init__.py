"""The moderators' pages, in English. They only show and parse: the actions are the modules beside this package."""
