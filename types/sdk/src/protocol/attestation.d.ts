import { z } from 'zod';
/** A provider's entry in 0G Compute's catalog, as it stood at one block. */
declare const serviceRecordSchema: z.ZodObject<{
    chainId: z.ZodInt;
    block: z.ZodInt;
    provider: z.ZodTemplateLiteral<`0x${string}`>;
    model: z.ZodString;
    verifiability: z.ZodString;
    additionalInfo: z.ZodString;
    teeSignerAddress: z.ZodTemplateLiteral<`0x${string}`>;
    teeSignerAcknowledged: z.ZodBoolean;
}, z.core.$strip>;
export type ServiceRecord = z.infer<typeof serviceRecordSchema>;
export declare const attestationSchema: z.ZodObject<{
    route: z.ZodEnum<{
        direct: "direct";
        router: "router";
    }>;
    chatId: z.ZodOptional<z.ZodString>;
    reply: z.ZodUnion<readonly [z.ZodBase64, z.ZodTemplateLiteral<`0x${string}`>]>;
    request: z.ZodOptional<z.ZodUnion<readonly [z.ZodBase64, z.ZodTemplateLiteral<`0x${string}`>]>>;
    signed: z.ZodOptional<z.ZodObject<{
        text: z.ZodString;
        signature: z.ZodTemplateLiteral<`0x${string}`>;
    }, z.core.$strip>>;
    service: z.ZodOptional<z.ZodObject<{
        chainId: z.ZodInt;
        block: z.ZodInt;
        provider: z.ZodTemplateLiteral<`0x${string}`>;
        model: z.ZodString;
        verifiability: z.ZodString;
        additionalInfo: z.ZodString;
        teeSignerAddress: z.ZodTemplateLiteral<`0x${string}`>;
        teeSignerAcknowledged: z.ZodBoolean;
    }, z.core.$strip>>;
    quote: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
export type Attestation = z.infer<typeof attestationSchema>;
/** `signed` admits a model that the provider's enclave only relays to. */
export declare const attestedSchema: z.ZodEnum<{
    enclave: "enclave";
    signed: "signed";
}>;
export type Attested = z.infer<typeof attestedSchema>;
/** The catalog on the chain. The record in an attestation is only its author's word. */
export interface ServiceCatalog {
    chainId(call: {
        signal: AbortSignal;
    }): Promise<number>;
    /** The provider's entry at a block, or now if none is named or the node keeps no history. Nothing if it is not listed. */
    recordOf(claimed: Pick<ServiceRecord, 'chainId' | 'provider'> & {
        block?: number;
    }, call: {
        signal: AbortSignal;
    }): Promise<ServiceRecord | undefined>;
}
export type AttestationCheck = {
    /** `recorded` is the signer that the attestation's own copy of the catalog names, with no chain to confirm it. */
    signer: 'acknowledged' | 'recorded' | 'unknown' | 'unsigned';
    reply: 'matches' | 'differs' | 'unsigned';
    request: 'matches' | 'differs' | 'withheld' | 'unsigned';
    ran: 'enclave' | 'relayed' | 'unknown';
};
/** Whether the catalog says that the model itself runs in an enclave. A `TeeML` label alone can sit on a relay. */
export declare function isListedAsEnclave(service: ServiceRecord): boolean;
/**
 * Checks attestations against the chain's catalog, if there is one. An audit asks what it said `then`, since signers
 * rotate. A critic asks what it says `now`, or a worker could name a block at which a revoked key was still good.
 */
export declare function attestationChecker(catalog: ServiceCatalog | undefined, when: 'then' | 'now', signal: AbortSignal): (attestation: Attestation) => Promise<AttestationCheck>;
/** Why some work's replies do not meet the terms. Its request may differ, because providers rewrite requests. */
export declare function attestationProblem(checks: readonly AttestationCheck[], required: Attested): string | undefined;
export {};
