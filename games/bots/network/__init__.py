"""The neural networks, their inputs, and the rules of play on arrays of many deals."""
