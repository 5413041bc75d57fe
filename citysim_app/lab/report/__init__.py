"""Reports as single HTML files, with their plots inside."""
