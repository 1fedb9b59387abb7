export const ROLES = ['owner', 'moderator', 'guest'] as const;
export type Role = (typeof ROLES)[number];

/** Those whom someone with this role may kick, ban and let back in. */
export function rolesBelow(role: Role): Role[] {
  return ROLES.slice(ROLES.indexOf(role) + 1);
}
