// This solution plays the colour that minimises the sum of all cells' distances from the corner. A distance is
// the number of changes of colour on the way.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;

public class Distances {
    static int[] distances(int[] cells, int n) {
        int[] distance = new int[n * n];
        Arrays.fill(distance, n * n);
        distance[0] = 0;
        int[] deque = new int[4 * n * n];
        for (int head = 2 * n * n, tail = head + 1; head < tail;) {
            int at = deque[head++];
            for (int side = 0; side < 4; side++) {
                int to = at + (side < 2 ? 1 : n) * (side % 2 * 2 - 1);
                if (to < 0 || to >= n * n || side < 2 && to / n != at / n) continue;
                int change = cells[to] == cells[at] ? 0 : 1;
                if (distance[at] + change >= distance[to]) continue;
                distance[to] = distance[at] + change;
                deque[change == 0 ? --head : tail++] = to;
            }
        }
        return distance;
    }

    static int sum(int[] values) {
        int total = 0;
        for (int value : values) total += value;
        return total;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (int n; (n = Integer.parseInt(in.readLine())) > 0;) {
            int[] cells = new int[n * n];
            for (int y = 0; y < n; y++) {
                String row = in.readLine();
                for (int x = 0; x < n; x++) cells[y * n + x] = row.charAt(2 * x) - '0';
            }
            StringBuilder moves = new StringBuilder();
            for (int[] now = distances(cells, n); sum(now) > 0;) {
                int[] before = now, from = cells;
                for (int colour = 0; colour < 6; colour++) {
                    int[] painted = from.clone();
                    for (int i = 0; i < n * n; i++) if (before[i] == 0) painted[i] = colour;
                    int[] after = distances(painted, n);
                    if (sum(after) < sum(now)) {
                        now = after;
                        cells = painted;
                    }
                }
                moves.append(' ').append(cells[0]);
            }
            System.out.print(moves.length() / 2);
            System.out.println(moves);
        }
    }
}
