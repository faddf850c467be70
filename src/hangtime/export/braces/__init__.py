"""What JavaScript and C share: the same folded program, printed in much the same syntax."""
