import { createContext } from "preact";
import { useContext } from "preact/hooks";

/**
 * @typedef {object} User
 * @property {string} id
 * @property {string} email
 * @property {{id: string, name: string, is_operator: boolean}} organization
 * @property {string[]} permissions
 * @property {Record<string, {pipelines?: string[] | null, indexes?: string[] | null}>} confined
 */

export const UserContext = createContext(/** @type {User} */ (/** @type {unknown} */ (null)));

/** The signed-in user, and what to offer them. */
export function useSession() {
  const user = useContext(UserContext);
  /** On at least some pipelines or indexes. @param {string} permission */
  const canSome = (permission) => user.permissions.includes(permission);
  return {
    user,
    canSome,
    /** Without confinement. @param {string} permission */
    can: (permission) => canSome(permission) && !(permission in user.confined),
    /** @param {string} permission @param {"pipelines" | "indexes"} kind @param {string} id */
    canOn: (permission, kind, id) => canSome(permission) && (user.confined[permission]?.[kind]?.includes(id) ?? true),
  };
}
