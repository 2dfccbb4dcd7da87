"""What stands between the network and Django: Daphne, the guards on its connections, and the gateway."""
