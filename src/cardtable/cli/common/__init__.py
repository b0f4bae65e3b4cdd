"""What commands share: flags, output, and the hosting of bots."""
