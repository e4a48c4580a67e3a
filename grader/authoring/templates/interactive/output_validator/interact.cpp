// This interactor plays the judge's side of the dialogue: `tell` writes to the submission, and `output`
// reads from it. Change it to play your problem's dialogue.
#include "kit.hpp"

int main(int argc, char** argv) {
    kit::Judge judge(argc, argv);
    const kit::Int n = judge.input.integer("n");
    const kit::Int secret = judge.input.integer("x");

    judge.tell(n);
    // One guess is allowed for each binary digit of n.
    for (kit::Int rest = n; rest > 0; rest /= 2) {
        const kit::Int guess = judge.output.integer("a guess", 1, n);
        if (guess == secret) {
            judge.tell("correct");
            judge.accept("found the number");
        }
        judge.tell(secret > guess ? "higher" : "lower");
    }
    judge.reject("ran out of guesses");
}
