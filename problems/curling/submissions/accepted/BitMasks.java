// This depth-first search keeps the blocks of each row and column in a bit mask, so a throw is one bit scan.
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

public class BitMasks {
    static final InputStream in = new BufferedInputStream(System.in);
    static int[] rows, columns;
    static int goalRow, goalColumn, best;

    static int next() throws IOException {
        int c = in.read(), value = 0;
        while (c != -1 && c < '0') c = in.read();
        for (; c >= '0'; c = in.read()) value = 10 * value + c - '0';
        return value;
    }

    static void flip(int r, int c) {
        rows[r] ^= 1 << c;
        columns[c] ^= 1 << r;
    }

    static boolean clear(int line, int a, int b) {
        return (line & (((1 << a) - 1) ^ ((1 << b) - 1))) == 0;
    }

    static void search(int r, int c, int made) {
        if (r == goalRow && clear(rows[r], c, goalColumn) || c == goalColumn && clear(columns[c], r, goalRow)) {
            best = made + 1;
        }
        for (int d = 0; d < 4 && made + 2 < best; d++) {
            int line = d < 2 ? rows[r] : columns[c], from = d < 2 ? c : r, step = d % 2 * 2 - 1;
            int ahead = step > 0 ? Integer.lowestOneBit(line >> from << from)
                                 : Integer.highestOneBit(line & ((1 << from) - 1));
            int hit = Integer.numberOfTrailingZeros(ahead);
            if (ahead == 0 || hit == from + step) continue;
            int hitRow = d < 2 ? r : hit, hitColumn = d < 2 ? hit : c;
            flip(hitRow, hitColumn);
            search(d < 2 ? r : hit - step, d < 2 ? hit - step : c, made + 1);
            flip(hitRow, hitColumn);
        }
    }

    public static void main(String[] args) throws IOException {
        for (int width = next(); width != 0; width = next()) {
            int height = next(), start = 0;
            rows = new int[height];
            columns = new int[width];
            for (int i = 0; i < width * height; i++) {
                int cell = next();
                if (cell == 1) flip(i / width, i % width);
                if (cell == 2) start = i;
                if (cell == 3) {
                    goalRow = i / width;
                    goalColumn = i % width;
                }
            }
            best = 11;
            search(start / width, start % width, 0);
            System.out.println(best > 10 ? -1 : best);
        }
    }
}
