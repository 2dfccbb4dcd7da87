"""Who a visitor is, what they may be called, and what they may not do or overdo."""
