// The number of cut edges.
RETURN COUNT { ()-[:CUT_SUBCATEGORY_OF]->() } AS cuts
