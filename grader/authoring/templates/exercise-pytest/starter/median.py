def median(numbers):
    """Returns the middle value of the list."""
