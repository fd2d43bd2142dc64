"""The one renderer of boards, and what is made from it: still pictures and paper."""
