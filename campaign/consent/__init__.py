"""An arbiter who plays needs another's consent to whatever could favour them."""
