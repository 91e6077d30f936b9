import type { Outcome } from "../../solver/solver.ts";

/** Why there is no answer, in words for the user. It has an outcome if the library said so. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly outcome?: Outcome,
  ) {
    super(message);
  }

  static of(outcome: Outcome): Failure {
    return new Failure(outcome.error, outcome);
  }
}
