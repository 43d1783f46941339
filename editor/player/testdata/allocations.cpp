// Counts the driver's allocations.

#include <cstdlib>
#include <new>

namespace {
std::size_t count = 0;
}

std::size_t allocationCount() {
    return count;
}

void* operator new(std::size_t size) {
    ++count;
    return std::malloc(size);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}
