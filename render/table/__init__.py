"""The table's art and words. The art uses the same shapes as the boards in chat, drawn as vectors."""
