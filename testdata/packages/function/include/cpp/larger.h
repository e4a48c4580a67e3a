int larger(int a, int b);
