"""The network: architecture, activations, losses, and the forward and backward passes."""
