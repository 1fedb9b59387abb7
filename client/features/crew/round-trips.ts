import { useEffect, useState } from 'preact/hooks';
import type { Session } from '../../../shared/replica/session.ts';

const REFRESH_MS = 2000;

/** Each connected player's round trip in milliseconds, kept fresh while it is shown. */
export function useRoundTrips(session: Session): ReadonlyMap<number, number> | undefined {
  const [roundTrips, setRoundTrips] = useState<ReadonlyMap<number, number>>();
  useEffect(() => {
    const refresh = (): void => void session.fetchRoundTrips().then(setRoundTrips);
    const timer = setInterval(refresh, REFRESH_MS);
    refresh();
    return () => clearInterval(timer);
  }, [session]);
  return roundTrips;
}
