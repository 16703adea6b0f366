# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: autotestdict=False, auto_pickle=False, freethreading_compatible=True
"""The compiled kernels: a folder for each job.

Included files have one namespace. So each uses only `shared.pxi` and the files above it in its own
folder. Each kernel checks its own bounds: no argument can make one write outside a buffer.
"""

include "_kernels/shared.pxi"

include "_kernels/moves/node.pxi"
include "_kernels/moves/lists.pxi"
include "_kernels/moves/processor.pxi"
include "_kernels/moves/rope.pxi"
include "_kernels/moves/numbers.pxi"
include "_kernels/moves/history.pxi"
include "_kernels/moves/towers.pxi"
include "_kernels/moves/picks.pxi"
include "_kernels/moves/directory.pxi"

include "_kernels/checking/replay.pxi"
include "_kernels/checking/scan.pxi"
include "_kernels/checking/items.pxi"

include "_kernels/states/rules.pxi"
include "_kernels/states/distances.pxi"
include "_kernels/states/classic.pxi"

include "_kernels/search/breadth_first.pxi"  # its table is a kind of Distances, from states/
include "_kernels/search/block_search.pxi"
