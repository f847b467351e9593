"""What a results folder keeps, and the marks that follow from it."""
