"""One module for each form in which moves come. Each makes a candidate, and has it judged."""
