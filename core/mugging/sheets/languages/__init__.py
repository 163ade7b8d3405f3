"""What the names of gear, skills and classes mean, in each language that has a file here."""
