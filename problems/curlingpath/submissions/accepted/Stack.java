// This depth-first search keeps its throws on a stack, and copies the stack at each better win.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.Arrays;

public class Stack {
    static final int[] STEP = {-1, 1, -32, 32};
    static final byte[] ice = new byte[22 * 32];
    static final char[] stack = new char[10];
    static char[] best;
    static int limit;

    static void explore(int stone, int depth) {
        for (int way = 0; way < 4 && depth < limit; way++) {
            int step = STEP[way], end = stone + step;
            while (ice[end] == 0) end += step;
            stack[depth] = "LRUD".charAt(way);
            if (ice[end] == 3) {
                best = Arrays.copyOf(stack, depth + 1);
                limit = depth;
            } else if (ice[end] == 1 && end - step != stone) {
                ice[end] = 0;
                explore(end - step, depth + 1);
                ice[end] = 1;
            }
        }
    }

    static int read(StreamTokenizer in) throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        StringBuilder out = new StringBuilder();
        for (int columns; (columns = read(in)) > 0;) {
            Arrays.fill(ice, (byte) -1);
            int rows = read(in), stone = 0;
            for (int y = 1; y <= rows; y++) {
                for (int x = 1; x <= columns; x++) {
                    if ((ice[32 * y + x] = (byte) read(in)) == 2) stone = 32 * y + x;
                }
            }
            ice[stone] = 0;
            best = new char[0];
            limit = 10;
            explore(stone, 0);
            out.append(best.length == 0 ? -1 : best.length);
            for (char way : best) out.append(' ').append(way);
            out.append('\n');
        }
        System.out.print(out);
    }
}
