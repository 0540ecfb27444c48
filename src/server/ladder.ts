import type { Business, StaffMember } from '../business/business.js';

/** Who is rung, in order. On-call staff are kept for emergencies, unless there is nobody else. */
export function staffLadder({ staff }: Business, kind: 'routine' | 'emergency'): StaffMember[] {
  const onCall = staff.filter((member) => member.onCall);
  const others = staff.filter((member) => !member.onCall);
  if (kind === 'emergency') return [...onCall, ...others];
  return others.length > 0 ? others : onCall;
}
