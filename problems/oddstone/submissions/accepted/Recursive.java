// This solution weighs two thirds of the suspects, and recurses into the part that the reply points to.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Recursive {
    static final BufferedReader judge = new BufferedReader(new InputStreamReader(System.in));

    static void say(char kind, int... numbers) {
        StringBuilder line = new StringBuilder().append(kind);
        for (int number : numbers) line.append(' ').append(number);
        System.out.println(line);
        System.out.flush();
    }

    static int find(int from, int count) throws IOException {
        if (count == 1) return from;
        int pan = (count + 1) / 3;
        say('?', from, from + pan, pan);
        String reply = judge.readLine();
        if (reply.equals("equal")) return find(from + 2 * pan, count - 2 * pan);
        return find(reply.equals("left") ? from : from + pan, pan);
    }

    public static void main(String[] args) throws IOException {
        int rounds = Integer.parseInt(judge.readLine());
        while (rounds-- > 0) say('!', find(1, Integer.parseInt(judge.readLine())));
    }
}
