"""Still pictures, and the drawing helpers that steppers share with them."""
