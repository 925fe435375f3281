"""The model folder, the network, and the sentences that it has read."""
