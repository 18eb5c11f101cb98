"""Neural models, in the extra `neural`. A module that declares a part loads without torch."""
