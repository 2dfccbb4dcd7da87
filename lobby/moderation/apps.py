from django.contrib.admin.apps import AdminConfig


class ModerationAdminConfig(AdminConfig):
    default_site = "lobby.moderation.admin.site.ModerationSite"
