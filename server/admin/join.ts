// Lets a player into a world: checks their key, invite or pass, and reserves a seat in its room.

import AsyncLock from 'async-lock';
import type { z } from 'zod';
import type { JoinReply, REQUESTS } from '../../shared/protocol/api.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import type { RoomReply } from '../room/room-requests.ts';
import { hashOf, type MemberRow, memberByKey, redeemPass } from '../store/members/keys.ts';
import { addGuest, removeMember, updateMember } from '../store/members/members.ts';
import { refusalOfKey, requireInvite, requireMember, requireWorld } from './access.ts';
import type { AdminContext } from './context.ts';
import { spreadChange } from './members.ts';

type JoinRequest = z.output<typeof REQUESTS.join>;
type Seating = NonNullable<RoomReply['seating']>;

/**
 * A member's time of last joining is stored only this precisely, so that a burst of reconnections is not a burst of
 * writes.
 */
const SEEN_AT_PRECISION_MS = 60_000;

/** A lock for each world. Newcomers take turns, so that only one of those who want its last place is ever stored. */
const newcomers = new AsyncLock({ timeout: 10_000 });

async function seat(
  { directory }: AdminContext,
  member: MemberRow,
  { key, resumeFromTick, joinedAtMs = Date.now() }: JoinRequest,
  isExempt: boolean,
): Promise<Seating> {
  const { world, player, name, role } = member;
  const { seating } = await directory.send(world, {
    type: 'admit',
    ticket: {
      player,
      name,
      isExempt,
      isOwner: role === 'owner',
      keyHash: hashOf(key),
      resumeFromTick,
      joinedAtMs,
    },
  });
  if (seating === undefined) throw new Refused('unavailable');
  return seating;
}

async function seatMember(
  context: AdminContext,
  member: MemberRow,
  request: JoinRequest,
  isExempt: boolean,
): Promise<Seating> {
  if (member.banned) throw new Refused('banned');
  if (member.kicked && request.resumeFromTick !== undefined) throw new Refused('kicked');
  if (member.kicked) await updateMember(context.store, member, { kicked: 0 });
  return seat(context, member, request, isExempt);
}

/** Makes a newcomer a member and seats them. If they are refused a seat, the membership is undone. */
async function seatNewcomer(context: AdminContext, request: JoinRequest, isExempt: boolean): Promise<Seating> {
  const { store } = context;
  const { world, key, playerName } = request;
  if (request.invite === undefined) throw await refusalOfKey(store, world, key);
  const { invite } = await requireInvite(context, world, request.invite);
  if (playerName === undefined) throw new Refused('name-needed');
  let hadTurn = false;
  const seating = newcomers.acquire(world, async () => {
    hadTurn = true;
    const fromAnotherTab = await memberByKey(store, world, key);
    if (fromAnotherTab !== undefined) return seatMember(context, fromAnotherTab, request, isExempt);
    await context.directory.send(world, { type: 'vacancy', isExempt });
    const guest = await addGuest(store, world, invite, key, playerName);
    try {
      return await seat(context, guest, request, isExempt);
    } catch (error) {
      // A member, or a newcomer through another process, took the last place meanwhile.
      await removeMember(store, world, { player: guest.player, by: 'owner' });
      throw error;
    }
  });
  return seating.catch((error) => Promise.reject(hadTurn ? error : new Refused('unavailable')));
}

async function memberAfterPass(context: AdminContext, { world, key }: JoinRequest, pass: string): Promise<MemberRow> {
  if (await redeemPass(context.store, world, pass, key)) await spreadChange(context, world);
  // Look even if this call did not redeem the pass: an earlier call with the same key may just have done so.
  const member = await memberByKey(context.store, world, key);
  if (member === undefined) throw new Refused('bad-pass');
  return member;
}

/** Reserves a seat. `isExempt` lifts the limits for each address, as for a load test. */
export async function join(
  context: AdminContext,
  request: JoinRequest,
  isExempt: boolean,
): Promise<Omit<JoinReply, 'cookieKey'>> {
  const { world, key, pass } = request;
  let known = await memberByKey(context.store, world, key);
  if (known === undefined && pass !== undefined) known = await memberAfterPass(context, request, pass);
  const seating = await (known === undefined
    ? seatNewcomer(context, request, isExempt)
    : seatMember(context, known, request, isExempt));
  // Check again: a ban that came while the world was loading found no seat to cancel.
  const [member, { name, invite }] = await Promise.all([requireMember(context, request), requireWorld(context, world)]);
  // A full disk must not keep a member out of a world that is running.
  if (Date.now() - member.seen_at > SEEN_AT_PRECISION_MS)
    await updateMember(context.store, member, { seen_at: Date.now() }).catch(() => {});
  const { player, role } = member;
  return { ...seating, world: { id: world, name }, player, playerName: member.name, role, invite };
}
