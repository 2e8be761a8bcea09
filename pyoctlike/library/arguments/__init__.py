"""What the topics share in reading their arguments."""
