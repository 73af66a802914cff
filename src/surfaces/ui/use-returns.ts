import { useEffect, useState } from 'preact/hooks';

/** Counts the user's returns to this window: meanwhile they or an agent will have done more. */
export function useReturns(): number {
  const [returns, setReturns] = useState(0);
  useEffect(() => {
    const onFocus = (): void => setReturns((earlier) => earlier + 1);
    addEventListener('focus', onFocus);
    return () => removeEventListener('focus', onFocus);
  }, []);
  return returns;
}
