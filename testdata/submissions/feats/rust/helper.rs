pub fn depth(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    // The volatile read keeps the optimiser from making a loop of this.
    depth(n - 1) + unsafe { std::ptr::read_volatile(&n) }.min(1)
}
