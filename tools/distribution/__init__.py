"""What an installation holds beside the programs, and the packages that carry it."""
