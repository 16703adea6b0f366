# Where a search on four pegs keeps the blocks of blocks.h, and how it finds one by its number.
#
# Only blocks that the search is crossing take memory. Each lies in a slot of a slab, and once all
# its states are seen, the slot is used again. The index has two levels, as a flat one would take
# 4 GiB for twenty disks: a page exists only from its first block's opening to its last one's end.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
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
