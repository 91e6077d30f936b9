import { type Match, type Row, type Solver, SolverError } from "../../solver/solver.ts";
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
    let refusal = null;
    for (const move of moves.slice(this.plies.length)) refusal ??= this.tryMove(move);
    let look = this.match.look();
    for (; solverSide && look.turn === solverSide; look = this.match.look())
      this.play(look.best ?? "", look);
    return { plies: this.plies, look, moves: this.match.moves(), refusal };
  }

  private play(move: string, before: Row): void {
    this.match.play(move);
    this.plies.push({ move, before: { ...before, picture: null } });
  }

  /** Gives the reason if the move is illegal. */
  private tryMove(move: string): string | null {
    const before = this.match.look();
    try {
      this.play(move, before);
      return null;
    } catch (error) {
      if (isIllegalMove(error)) return error.outcome.error;
      throw error;
    }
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
