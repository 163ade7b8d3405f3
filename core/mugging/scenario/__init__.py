"""What is known before the first die is rolled, and how it is read from a file."""
