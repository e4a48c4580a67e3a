package grader;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

/** These tests use the common parts of JUnit 4 and 5. Their results are not read. */
final class WarmUpTests {
    private int number;

    @BeforeEach
    void setUp() {
        number = 1;
    }

    @Test
    @DisplayName("passes")
    void passes() {
        assertThrows(ArithmeticException.class, () -> Math.floorDiv(number, 0));
    }

    @Test
    void fails() {
        assertEquals("number 2", "number " + number);
    }

    public static final class Vintage {
        @org.junit.Test
        public void passes() {
            org.junit.Assert.assertEquals(2, Math.abs(-2));
        }
    }
}
