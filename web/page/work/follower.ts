import { type Match, type Solver, SolverError } from "../../solver/solver.ts";
import { type Line, type Ply, type Position, Status } from "./protocol.ts";

/** Keeps one match open, and takes it to the end of any line by as few steps as it can. */
export class Follower {
  private readonly match: Match;
  private readonly plies: Ply[] = [];

  constructor(solver: Solver, line: Line) {
    this.match = solver.openMatch(line.game, line.settings);
  }

  follow({ moves, solverSide }: Line): Position {
    const parting = this.plies.findIndex((ply, i) => ply.move !== moves[i]);
    while (parting >= 0 && this.plies.length > parting) {
      this.match.undo();
      this.plies.pop();
    }
    let look = this.match.look();
    const play = (move: string) => {
      this.match.play(move);
      this.plies.push({ move, before: { ...look, picture: null } });
      look = this.match.look();
    };
    let refusal = null;
    try {
      moves.slice(this.plies.length).forEach(play);
    } catch (error) {
      if (!isIllegalMove(error)) throw error;
      refusal = error.outcome.error;
    }
    while (look.best && look.turn === solverSide) play(look.best);
    return { plies: this.plies, look, moves: this.match.moves(), refusal };
  }

  close(): void {
    this.match.close();
  }
}

/** An error in the rules has the same status, but names their file. */
function isIllegalMove(error: unknown): error is SolverError {
  return (
    error instanceof SolverError && error.outcome.status === Status.badInput && !error.outcome.file
  );
}
