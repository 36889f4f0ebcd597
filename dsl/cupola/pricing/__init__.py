"""What each preset should cost, found by fighting whole forces of them."""
