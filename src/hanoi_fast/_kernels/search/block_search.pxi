# The search on four pegs. First, where it keeps the blocks of blocks.h, and how it finds one.
#
# Only blocks that the search is crossing take memory. Each lies in a slot of a slab, and once all
# its states are seen, the slot is used again. The index has two levels, as a flat one would take
# 4 GiB for twenty disks: a page exists only from its first block's opening to its last one's end.

cimport cython
from libc.stdint cimport UINT32_MAX, UINT64_MAX, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset


cdef extern from "search/blocks.h" nogil:
    enum: HANOI_WORDS, HANOI_MORE_DUE
    ctypedef struct hanoi_block:
        uint64_t seen[16]
        uint64_t due[16]
        uint64_t parcels[6]
        uint32_t number, last_due

cdef enum:
    BLOCK_DISKS = 5
    BLOCK_BITS = 2 * BLOCK_DISKS
    UNTOUCHED = 0  # in the index, where other values are slots
    FINISHED = 1  # a slot that swallows whatever is sent to it
    FIRST_SLOT = 2
    FEW_SLOTS = 128  # the first slab begins small, which makes a short path 1.7 times as fast
    SLAB_SLOTS = 1 << 15
    MOST_SLABS = 1 << 11
    PAGE_BLOCKS = 1024
    MOST_SHEET_PAGES = 2048  # pages are allocated in sheets, which double up to this size
    CACHE_LINE = 64
    HUGE_PAGE_DISKS = 13  # a smaller search would not fill one

cdef size_t SLAB_BYTES = sizeof(hanoi_block) * SLAB_SLOTS + CACHE_LINE  # with room to align it
cdef uint32_t FINISHED_PAGE[PAGE_BLOCKS]  # stands in for every page whose blocks all are


cdef void fill_finished_page() noexcept:
    cdef int block
    for block in range(PAGE_BLOCKS):
        FINISHED_PAGE[block] = FINISHED


fill_finished_page()


cdef struct Page:
    uint32_t* slots  # NULL until one of its blocks is opened
    size_t finished


@cython.final
@cython.internal
cdef class BlockStore:
    """`grant(size)` is called before a large piece of memory is taken, and may raise."""

    cdef int n
    cdef object grant
    cdef Page* pages
    cdef uint8_t* slabs[MOST_SLABS]
    cdef uint32_t slots
    cdef Numbers spare_slots
    cdef void** sheet  # the newest. Each begins with the address of the one before.
    cdef void** spare_page  # likewise
    cdef size_t sheet_pages

    def __cinit__(self, int n, grant):
        cdef size_t blocks = <size_t>1 << 2 * (n - BLOCK_DISKS)
        self.n, self.grant = n, grant
        self.pages = <Page*>zeroed((blocks // PAGE_BLOCKS + 1) * sizeof(Page), False)
        self.slabs[0] = <uint8_t*>resized(NULL, FEW_SLOTS * sizeof(hanoi_block) + CACHE_LINE)
        memset(self.block(FINISHED), 255, sizeof(hanoi_block))
        self.slots = FIRST_SLOT

    def __dealloc__(self):
        cdef void** older
        for slab in range(min(self.slots // SLAB_SLOTS + 1, <uint32_t>MOST_SLABS)):
            free(self.slabs[slab])
        while self.sheet:
            older = <void**>self.sheet[0]
            free(self.sheet)
            self.sheet = older
        free(self.pages)
        free(self.spare_slots.at)

    cdef inline hanoi_block* block(self, uint32_t slot) noexcept nogil:
        cdef size_t slab = <size_t>self.slabs[slot // SLAB_SLOTS]
        cdef size_t aligned = (slab + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE
        return <hanoi_block*>aligned + slot % SLAB_SLOTS

    cdef inline uint32_t slot_of(self, uint32_t number) noexcept nogil:
        cdef const uint32_t* slots = self.pages[number // PAGE_BLOCKS].slots
        return slots[number % PAGE_BLOCKS] if slots else <uint32_t>UNTOUCHED

    cdef inline uint32_t* entry_of(self, uint32_t number) except NULL nogil:
        """Where the index has a block's slot. It stays there until a block is finished."""
        cdef Page* page = &self.pages[number // PAGE_BLOCKS]
        if not page.slots:
            page.slots = self.new_page()
        return page.slots + number % PAGE_BLOCKS

    cdef uint32_t open(self, uint32_t number) except 0 nogil:
        """The slot of a new, empty block."""
        cdef uint32_t slot = self.slots
        if self.spare_slots.count:
            self.spare_slots.count -= 1
            slot = self.spare_slots.at[self.spare_slots.count]
        else:
            if slot % SLAB_SLOTS == 0:
                self.add_slab()
            elif slot == FEW_SLOTS:
                self.widen_first_slab()
            self.slots += 1
        memset(self.block(slot), 0, sizeof(hanoi_block))
        self.block(slot).number = number
        self.entry_of(number)[0] = slot
        return slot

    cdef inline int finish(self, uint32_t number, uint32_t slot) except -1 nogil:
        cdef Page* page = &self.pages[number // PAGE_BLOCKS]
        page.slots[number % PAGE_BLOCKS] = FINISHED
        page.finished += 1
        if page.finished == PAGE_BLOCKS:
            self.keep_spare(page.slots)
            page.slots = FINISHED_PAGE
        return push(&self.spare_slots, slot)

    cdef uint32_t* new_page(self) except NULL nogil:
        cdef void** page
        if not self.spare_page:
            self.add_sheet()
        page = self.spare_page
        self.spare_page = <void**>page[0]
        return <uint32_t*>memset(page, UNTOUCHED, PAGE_BLOCKS * sizeof(uint32_t))

    cdef inline void keep_spare(self, void* page) noexcept nogil:
        (<void**>page)[0] = self.spare_page
        self.spare_page = <void**>page

    cdef int add_sheet(self) except -1 nogil:
        cdef size_t page_bytes = PAGE_BLOCKS * sizeof(uint32_t), page
        cdef void** sheet
        self.sheet_pages = min(2 * self.sheet_pages or 1, <size_t>MOST_SHEET_PAGES)
        sheet = <void**>self.take(CACHE_LINE + self.sheet_pages * page_bytes)
        sheet[0], self.sheet = self.sheet, sheet
        for page in range(self.sheet_pages):
            self.keep_spare(<uint8_t*>sheet + CACHE_LINE + page * page_bytes)
        return 0

    cdef int add_slab(self) except -1 nogil:
        if self.slots // SLAB_SLOTS == MOST_SLABS:
            with gil:
                raise MemoryError("the search has outgrown its limit of 21 GB for each end")
        self.slabs[self.slots // SLAB_SLOTS] = <uint8_t*>self.take(SLAB_BYTES)
        return 0

    cdef int widen_first_slab(self) except -1 nogil:
        cdef uint8_t* narrow = self.slabs[0]
        cdef const hanoi_block* blocks = self.block(0)
        self.slabs[0] = <uint8_t*>self.take(SLAB_BYTES)
        memcpy(self.block(0), blocks, FEW_SLOTS * sizeof(hanoi_block))
        free(narrow)
        return 0

    cdef void* take(self, size_t size) except NULL nogil:
        cdef void* memory
        with gil:
            self.grant(size)
        memory = resized(NULL, size)
        if self.n >= HUGE_PAGE_DISKS:
            hanoi_prefer_huge_pages(memory, size)
        return memory


# The search on four pegs, a block of 1,024 states at a time. blocks.h moves the five smallest disks
# within a block. A larger disk's move leads to another block, and the states that make it go there
# as a parcel.


cdef extern from "search/blocks.h" nogil:
    ctypedef struct hanoi_masks:
        uint64_t in_word[3][4]
        uint64_t to_word[2][4][16]
    const uint8_t hanoi_pairs[6][2]
    void hanoi_gather(const hanoi_block* block, uint32_t level, uint64_t* states)
    int hanoi_visit(const hanoi_masks* masks, hanoi_block* block, uint32_t level, uint64_t* parcels)
    void hanoi_count(hanoi_block* block, uint32_t level, uint64_t* planes)
    void hanoi_fold(uint64_t* planes)
    uint32_t hanoi_look_up(const uint64_t* table, int width, uint64_t state)

cdef enum:
    PAIRS_OF_PEGS = 6
    BATCH = 64  # blocks whose parcels go out together, so that their cache misses overlap
    BLOCKS_AHEAD = 8  # so long before its visit a block is fetched, and its planes half as long
    PLANE_BYTES = 8 * HANOI_WORDS  # one bit for each state of a block
    EIGHT_PLANES = 8 * HANOI_WORDS  # in words: a block's share of a table, for each byte of width


cdef struct Parcel:
    uint64_t states
    uint32_t number  # of the block that it goes to
    uint32_t pair


@cython.final
cdef class BlockSearch(BreadthFirstSearch):
    """`front` and `coming` hold slots. `grant` is as for a BlockStore."""

    cdef BlockStore store
    cdef hanoi_masks masks
    cdef uint32_t may_leave[4][4]  # all ones if the rule has the move
    cdef Numbers arrivals  # the blocks that were opened since the last call of `meet`
    cdef Numbers shared  # those that both searches have opened

    def __cinit__(self, n, pegs, allowed, uint64_t root, grant):
        cdef uint32_t slot
        if self.pegs != 4 or self.n < BLOCK_DISKS:
            raise ValueError("blocks need four pegs and five disks")
        self.make_masks()
        self.store = BlockStore(self.n, grant)
        slot = self.open(<uint32_t>(root >> BLOCK_BITS))
        self.store.block(slot).due[root // 64 % HANOI_WORDS] = <uint64_t>1 << root % 64
        push(&self.front, slot)

    def __dealloc__(self):
        free(self.arrivals.at)
        free(self.shared.at)

    def meet(self, BlockSearch other not None):
        """The lowest state in both fronts, or None. Ask whichever search has just advanced."""
        cdef uint64_t lowest = UINT64_MAX
        cdef uint32_t number
        self.require_like(other)
        for number in self.arrivals.at[:self.arrivals.count]:
            if other.store.slot_of(number) != UNTOUCHED:
                push(&self.shared, number)
                push(&other.shared, number)
        self.arrivals.count = 0
        for number in self.shared.at[:self.shared.count]:
            lowest = min(lowest, self.lowest_in(number, other))
        return lowest if lowest < UINT64_MAX else None

    cdef uint64_t lowest_in(self, uint32_t number, BlockSearch other) noexcept:
        """No state that one has seen is due in the other, or they would have met before."""
        cdef uint32_t our_slot = self.store.slot_of(number)
        cdef uint32_t their_slot = other.store.slot_of(number)
        cdef uint64_t ours[HANOI_WORDS]
        cdef uint64_t theirs[HANOI_WORDS]
        cdef uint64_t first = <uint64_t>number << BLOCK_BITS
        cdef int w
        if our_slot < FIRST_SLOT or their_slot < FIRST_SLOT:
            return UINT64_MAX
        hanoi_gather(self.store.block(our_slot), self.level, ours)
        hanoi_gather(other.store.block(their_slot), other.level, theirs)
        for w in range(HANOI_WORDS):
            if ours[w] & theirs[w]:
                return first + 64 * w + hanoi_lowest_bit(ours[w] & theirs[w])
        return UINT64_MAX

    cdef int spread(self, uint8_t* table, int width) except -1 nogil:
        cdef Parcel parcels[PAIRS_OF_PEGS * BATCH + 1]
        cdef size_t i, count = 0
        for i in range(self.front.count):
            if i + BLOCKS_AHEAD < self.front.count:
                self.fetch_block(self.front.at[i + BLOCKS_AHEAD])
            if table and i + BLOCKS_AHEAD // 2 < self.front.count:
                self.fetch_plane(self.front.at[i + BLOCKS_AHEAD // 2], table, width)
            count += self.visit(self.front.at[i], parcels + count, table, width)
            if i % BATCH == BATCH - 1 or i + 1 == self.front.count:
                self.deliver(parcels, count)
                count = 0
            heed_ctrl_c(i)
        return 0

    cdef inline void fetch_block(self, uint32_t slot) noexcept nogil:
        cdef size_t line
        for line in range(sizeof(hanoi_block) // CACHE_LINE):
            hanoi_prefetch(<const char*>self.store.block(slot) + line * CACHE_LINE)

    cdef inline void fetch_plane(self, uint32_t slot, uint8_t* table, int width) noexcept nogil:
        """Prefetch the plane that this level changes. Unaligned, it may touch three cache lines."""
        cdef size_t number = self.store.block(slot).number
        cdef const uint8_t* plane = table + (number * width << BLOCK_BITS)
        plane += PLANE_BYTES * hanoi_lowest_bit(self.level | 1 << 7)
        hanoi_prefetch(plane)
        hanoi_prefetch(plane + CACHE_LINE)
        hanoi_prefetch(plane + PLANE_BYTES - 1)

    cdef inline int visit(
        self, uint32_t slot, Parcel* parcels, uint8_t* table, int width
    ) except -1 nogil:
        """Returns how many parcels it has made."""
        cdef hanoi_block* block = self.store.block(slot)
        cdef uint32_t number = block.number
        cdef uint64_t* planes = NULL
        cdef uint64_t states[PAIRS_OF_PEGS]
        cdef int left_behind, byte
        if table:
            planes = <uint64_t*>table + <size_t>number * EIGHT_PLANES * width
            hanoi_count(block, self.level, planes)
        left_behind = hanoi_visit(&self.masks, block, self.level, states)
        reserve(&self.coming, 1)
        self.queue(block, slot, left_behind & HANOI_MORE_DUE)
        if not left_behind and block.last_due <= self.level:
            self.store.finish(number, slot)
            if table:
                for byte in range(width):
                    hanoi_fold(planes + EIGHT_PLANES * byte)
        return self.address(number, states, parcels)

    cdef inline int address(
        self, uint32_t number, const uint64_t* states, Parcel* parcels
    ) noexcept nogil:
        """Between two pegs, the smallest disk on either moves.

        A block's number has two bits for each large disk. Here a disk is the lower of its bits.
        """
        cdef uint32_t disks = 0x55555555U & <uint32_t>((self.size >> BLOCK_BITS) - 1)
        cdef uint32_t on[4]  # each peg's disks
        cdef uint32_t differs, on_either, smallest, movable
        cdef int pair, a, b, count = 0
        for a in range(4):
            differs = number ^ a * disks
            on[a] = ~(differs | differs >> 1) & disks
        for pair in range(PAIRS_OF_PEGS):
            a, b = hanoi_pairs[pair][0], hanoi_pairs[pair][1]
            on_either = on[a] | on[b]
            smallest = on_either & (0 - on_either)
            movable = on[a] & self.may_leave[a][b] | on[b] & self.may_leave[b][a]
            # It is always written, and only counted if it goes, as a branch would be a coin toss.
            parcels[count] = Parcel(states[pair], number ^ smallest * (a ^ b), pair)
            count += (smallest & movable != 0) & (states[pair] != 0)
        return count

    cdef inline int deliver(self, const Parcel* parcels, size_t count) except -1 nogil:
        """Deliver the parcels in rounds, each of which prefetches what the next one needs."""
        cdef uint32_t* entries[PAIRS_OF_PEGS * BATCH]
        cdef hanoi_block* block
        cdef size_t i
        for i in range(count):
            hanoi_prefetch(self.store.pages + parcels[i].number // PAGE_BLOCKS)
        for i in range(count):
            entries[i] = self.store.entry_of(parcels[i].number)
            hanoi_prefetch(entries[i])
        for i in range(count):
            if entries[i][0] == UNTOUCHED:
                self.open(parcels[i].number)
            hanoi_prefetch(self.store.block(entries[i][0]).parcels)
        reserve(&self.coming, count)
        for i in range(count):
            block = self.store.block(entries[i][0])
            block.parcels[parcels[i].pair] |= parcels[i].states
            self.queue(block, entries[i][0], True)
        return 0

    cdef inline void queue(self, hanoi_block* block, uint32_t slot, bint is_due) noexcept nogil:
        """Queue a block for the next level, unless it is queued already. It does not branch."""
        cdef bint is_new = block.last_due <= self.level
        self.coming.at[self.coming.count] = slot
        self.coming.count += is_due & is_new
        block.last_due = max(block.last_due, self.level + is_due)

    cdef inline uint32_t open(self, uint32_t number) except 0 nogil:
        push(&self.arrivals, number)
        return self.store.open(number)

    cdef void make_masks(self) noexcept:
        cdef int a, b, disk, other
        cdef uint64_t clear
        for a in range(4):
            for b in range(4):
                if a == b or not self.allowed[4 * a + b]:
                    continue
                self.may_leave[a][b], clear = UINT32_MAX, UINT64_MAX
                for disk in range(3):
                    self.masks.in_word[disk][a ^ b] |= clear & on_peg(disk, a)
                    clear &= ~(on_peg(disk, a) | on_peg(disk, b))
                for other in range(4):
                    self.masks.to_word[0][a ^ b][4 * other + b] = clear
                    if other != a and other != b:
                        self.masks.to_word[1][a ^ b][4 * b + other] = clear


cdef inline uint64_t on_peg(int disk, int peg) noexcept:
    """The bits of a word in which one of the three smallest disks is on a peg."""
    cdef uint64_t on_first[3]
    on_first[:] = [0x1111111111111111ULL, 0x000F000F000F000FULL, 0xFFFFULL]
    return on_first[disk] << (peg << 2 * disk)
