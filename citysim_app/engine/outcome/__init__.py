"""What came of a story: the town against one in which it never happened."""
