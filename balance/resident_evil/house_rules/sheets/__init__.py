"""Cards as spreadsheets: written as CSV or xlsx, and read back as house rules."""
