"""What the offline page needs beyond the rules: its form, its typed dice and its sleepers."""
