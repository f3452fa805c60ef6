export { finalizeEvent, getEventHash, getPublicKey, verifyEvent } from "nostr-tools/pure";
export { decrypt, encrypt, getConversationKey } from "nostr-tools/nip44";
