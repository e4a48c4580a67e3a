static class Helper {
    public static int Depth(int n) => n == 0 ? 0 : Depth(n - 1) + 1;

    public static long[] Filled(int length) {
        var block = new long[length];
        for (int i = 0; i < length; i += 512) block[i] = 1;
        return block;
    }
}
