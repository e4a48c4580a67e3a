// This IDA* search keeps each colour's cells in one long. It plays any move that finishes a colour at once.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

public class BitBoards {
    static final long LEFT_EDGE = 0x0101010101010101L;
    static long[] colours;

    static long flood(long region, long colour) {
        while (true) {
            long near = region << 8 | region >>> 8 | region << 1 & ~LEFT_EDGE | (region & ~LEFT_EDGE) >>> 1;
            long grown = region | near & colour;
            if (grown == region) return region;
            region = grown;
        }
    }

    // `spare` is the number of moves that may still be played without finishing a colour.
    static boolean solvable(long region, int spare) {
        boolean done = true;
        for (long colour : colours) {
            if ((colour & ~region) == 0) continue;
            done = false;
            if ((colour & ~flood(region, colour)) == 0) return solvable(region | colour, spare);
        }
        if (done || spare == 0) return done;
        for (long colour : colours) {
            long grown = flood(region, colour);
            if (grown != region && solvable(grown, spare - 1)) return true;
        }
        return false;
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        while (in.nextToken() != StreamTokenizer.TT_EOF && in.nval != 0) {
            int n = (int) in.nval;
            colours = new long[6];
            for (int i = 0; i < n * n; i++) {
                in.nextToken();
                colours[(int) in.nval] |= 1L << (i / n * 8 + i % n);
            }
            long corner = 1;
            for (long colour : colours) {
                if ((colour & 1) != 0) corner = flood(1, colour);
            }
            int finishing = 0, spare = 0;
            for (long colour : colours) {
                if ((colour & ~corner) != 0) finishing++;
            }
            while (!solvable(corner, spare)) spare++;
            System.out.println(finishing + spare);
        }
    }
}
