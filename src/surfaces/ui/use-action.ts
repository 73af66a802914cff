import { useRef, useState } from 'preact/hooks';
import { DECLINED, type Problem, problemOf } from './call.js';

export interface Action {
  readonly isBusy: boolean;
  readonly problem?: Problem;
  /** Does nothing while an earlier one is under way, so a double click acts once. */
  readonly run: (work: () => Promise<unknown>) => void;
}

export function useAction(): Action {
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const isRunning = useRef(false);

  async function perform(work: () => Promise<unknown>): Promise<void> {
    isRunning.current = true;
    setBusy(true);
    setProblem(undefined);
    try {
      await work();
    } catch (error) {
      const failure = problemOf(error);
      setProblem(failure.code === DECLINED ? undefined : failure);
    } finally {
      isRunning.current = false;
      setBusy(false);
    }
  }
  function run(work: () => Promise<unknown>): void {
    if (!isRunning.current) {
      void perform(work);
    }
  }
  return { isBusy, problem, run };
}
