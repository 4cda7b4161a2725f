import { z } from 'zod';
declare const voteSchema: z.ZodObject<{
    label: z.ZodLiteral<"panel">;
    judge: z.ZodString;
    endorsement: z.ZodOptional<z.ZodEnum<{
        abstain: "abstain";
        conflict: "conflict";
        invalid: "invalid";
        missing: "missing";
        no: "no";
        yes: "yes";
    }>>;
    ranking: z.ZodOptional<z.ZodUnion<readonly [z.ZodInt, z.ZodEnum<{
        abstain: "abstain";
        conflict: "conflict";
        invalid: "invalid";
        missing: "missing";
    }>]>>;
    harm: z.ZodBoolean;
    reason: z.ZodOptional<z.ZodString>;
    remarks: z.ZodArray<z.ZodObject<{
        about: z.ZodString;
        note: z.ZodString;
        evidence: z.ZodOptional<z.ZodObject<{
            label: z.ZodLiteral<"evidence">;
            quote: z.ZodString;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
}, z.core.$strip>;
export type ContestVote = z.infer<typeof voteSchema>;
declare const entrySchema: z.ZodObject<{
    number: z.ZodInt;
    entrant: z.ZodString;
    enteredAt: z.ZodISODateTime;
    content: z.ZodOptional<z.ZodObject<{
        label: z.ZodLiteral<"evidence">;
        title: z.ZodString;
        text: z.ZodString;
        words: z.ZodInt;
    }, z.core.$strip>>;
    eligibility: z.ZodOptional<z.ZodObject<{
        label: z.ZodEnum<{
            computed: "computed";
            organizer: "organizer";
            panel: "panel";
        }>;
        eligible: z.ZodBoolean;
        reason: z.ZodString;
    }, z.core.$strip>>;
    technicalScore: z.ZodOptional<z.ZodObject<{
        label: z.ZodLiteral<"organizer">;
        score: z.ZodInt;
    }, z.core.$strip>>;
    counts: z.ZodOptional<z.ZodObject<{
        label: z.ZodLiteral<"computed">;
        harm: z.ZodObject<{
            marks: z.ZodInt;
            ballots: z.ZodInt;
        }, z.core.$strip>;
        endorsement: z.ZodOptional<z.ZodObject<{
            yes: z.ZodInt;
            no: z.ZodInt;
            abstained: z.ZodInt;
            conflicts: z.ZodInt;
            absent: z.ZodInt;
            passed: z.ZodBoolean;
        }, z.core.$strip>>;
        ranking: z.ZodOptional<z.ZodObject<{
            points: z.ZodInt;
            ballots: z.ZodInt;
            abstained: z.ZodInt;
            conflicts: z.ZodInt;
            absent: z.ZodInt;
        }, z.core.$strip>>;
        place: z.ZodOptional<z.ZodInt>;
        tieBreak: z.ZodOptional<z.ZodEnum<{
            ballots: "ballots";
            draw: "draw";
            score: "score";
            shared: "shared";
        }>>;
        prize: z.ZodString;
    }, z.core.$strip>>;
    votes: z.ZodArray<z.ZodObject<{
        label: z.ZodLiteral<"panel">;
        judge: z.ZodString;
        endorsement: z.ZodOptional<z.ZodEnum<{
            abstain: "abstain";
            conflict: "conflict";
            invalid: "invalid";
            missing: "missing";
            no: "no";
            yes: "yes";
        }>>;
        ranking: z.ZodOptional<z.ZodUnion<readonly [z.ZodInt, z.ZodEnum<{
            abstain: "abstain";
            conflict: "conflict";
            invalid: "invalid";
            missing: "missing";
        }>]>>;
        harm: z.ZodBoolean;
        reason: z.ZodOptional<z.ZodString>;
        remarks: z.ZodArray<z.ZodObject<{
            about: z.ZodString;
            note: z.ZodString;
            evidence: z.ZodOptional<z.ZodObject<{
                label: z.ZodLiteral<"evidence">;
                quote: z.ZodString;
            }, z.core.$strip>>;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
}, z.core.$strip>;
export type ContestEntryResult = z.infer<typeof entrySchema>;
export declare const contestResultSchema: z.ZodObject<{
    version: z.ZodLiteral<1>;
    contest: z.ZodString;
    phase: z.ZodEnum<{
        appeals: "appeals";
        corrections: "corrections";
        "endorse-commit": "endorse-commit";
        "endorse-reveal": "endorse-reveal";
        entering: "entering";
        payable: "payable";
        "rank-commit": "rank-commit";
        "rank-reveal": "rank-reveal";
        registering: "registering";
        settled: "settled";
        unknown: "unknown";
        upcoming: "upcoming";
    }>;
    phaseEndsAt: z.ZodOptional<z.ZodISODateTime>;
    conditions: z.ZodObject<{
        title: z.ZodString;
        problem: z.ZodString;
        deliverable: z.ZodObject<{
            description: z.ZodString;
            maxWords: z.ZodInt;
        }, z.core.$strict>;
        rubric: z.ZodObject<{
            passPercent: z.ZodInt;
            criteria: z.ZodArray<z.ZodObject<{
                kind: z.ZodEnum<{
                    covers: "covers";
                    quality: "quality";
                    states: "states";
                }>;
                text: z.ZodString;
                weight: z.ZodDefault<z.ZodInt>;
                required: z.ZodDefault<z.ZodBoolean>;
            }, z.core.$strict>>;
        }, z.core.$strict>;
        mustNotWorsen: z.ZodArray<z.ZodObject<{
            what: z.ZodString;
            breach: z.ZodString;
        }, z.core.$strict>>;
        version: z.ZodLiteral<1>;
        eligibility: z.ZodObject<{
            invited: z.ZodArray<z.ZodCustom<`0x${string}`, `0x${string}`>>;
            maxEntries: z.ZodInt;
            minApproved: z.ZodInt;
            reason: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>;
        decision: z.ZodObject<{
            rule: z.ZodEnum<{
                both: "both";
                endorsed: "endorsed";
                ranked: "ranked";
            }>;
            quorum: z.ZodInt;
            thresholdBps: z.ZodInt;
            ranks: z.ZodInt;
            technicalScore: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>;
        token: z.ZodCustom<`0x${string}`, `0x${string}`>;
        prizes: z.ZodArray<z.ZodString>;
        window: z.ZodObject<{
            opens: z.ZodISODateTime;
            closes: z.ZodISODateTime;
            stepSeconds: z.ZodInt;
            judgingSeconds: z.ZodInt;
            correctionSeconds: z.ZodInt;
        }, z.core.$strict>;
        publisher: z.ZodCustom<`0x${string}`, `0x${string}`>;
        panel: z.ZodArray<z.ZodObject<{
            address: z.ZodCustom<`0x${string}`, `0x${string}`>;
            sealingKey: z.ZodCustom<`0x${string}`, `0x${string}`>;
            signature: z.ZodCustom<`0x${string}`, `0x${string}`>;
        }, z.core.$strict>>;
        reviewer: z.ZodCustom<`0x${string}`, `0x${string}`>;
        draft: z.ZodCustom<`0x${string}`, `0x${string}`>;
        seedHash: z.ZodCustom<`0x${string}`, `0x${string}`>;
    }, z.core.$strict>;
    conditionsHash: z.ZodString;
    registerHash: z.ZodOptional<z.ZodString>;
    token: z.ZodObject<{
        address: z.ZodString;
        symbol: z.ZodString;
        decimals: z.ZodInt;
    }, z.core.$strip>;
    panel: z.ZodArray<z.ZodObject<{
        judge: z.ZodString;
        engine: z.ZodOptional<z.ZodEnum<{
            lexical: "lexical";
            llm: "llm";
            local: "local";
        }>>;
        models: z.ZodArray<z.ZodString>;
        ballots: z.ZodArray<z.ZodObject<{
            round: z.ZodEnum<{
                endorse: "endorse";
                rank: "rank";
            }>;
            status: z.ZodEnum<{
                abstained: "abstained";
                invalid: "invalid";
                missing: "missing";
                valid: "valid";
            }>;
            problem: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
    entries: z.ZodArray<z.ZodObject<{
        number: z.ZodInt;
        entrant: z.ZodString;
        enteredAt: z.ZodISODateTime;
        content: z.ZodOptional<z.ZodObject<{
            label: z.ZodLiteral<"evidence">;
            title: z.ZodString;
            text: z.ZodString;
            words: z.ZodInt;
        }, z.core.$strip>>;
        eligibility: z.ZodOptional<z.ZodObject<{
            label: z.ZodEnum<{
                computed: "computed";
                organizer: "organizer";
                panel: "panel";
            }>;
            eligible: z.ZodBoolean;
            reason: z.ZodString;
        }, z.core.$strip>>;
        technicalScore: z.ZodOptional<z.ZodObject<{
            label: z.ZodLiteral<"organizer">;
            score: z.ZodInt;
        }, z.core.$strip>>;
        counts: z.ZodOptional<z.ZodObject<{
            label: z.ZodLiteral<"computed">;
            harm: z.ZodObject<{
                marks: z.ZodInt;
                ballots: z.ZodInt;
            }, z.core.$strip>;
            endorsement: z.ZodOptional<z.ZodObject<{
                yes: z.ZodInt;
                no: z.ZodInt;
                abstained: z.ZodInt;
                conflicts: z.ZodInt;
                absent: z.ZodInt;
                passed: z.ZodBoolean;
            }, z.core.$strip>>;
            ranking: z.ZodOptional<z.ZodObject<{
                points: z.ZodInt;
                ballots: z.ZodInt;
                abstained: z.ZodInt;
                conflicts: z.ZodInt;
                absent: z.ZodInt;
            }, z.core.$strip>>;
            place: z.ZodOptional<z.ZodInt>;
            tieBreak: z.ZodOptional<z.ZodEnum<{
                ballots: "ballots";
                draw: "draw";
                score: "score";
                shared: "shared";
            }>>;
            prize: z.ZodString;
        }, z.core.$strip>>;
        votes: z.ZodArray<z.ZodObject<{
            label: z.ZodLiteral<"panel">;
            judge: z.ZodString;
            endorsement: z.ZodOptional<z.ZodEnum<{
                abstain: "abstain";
                conflict: "conflict";
                invalid: "invalid";
                missing: "missing";
                no: "no";
                yes: "yes";
            }>>;
            ranking: z.ZodOptional<z.ZodUnion<readonly [z.ZodInt, z.ZodEnum<{
                abstain: "abstain";
                conflict: "conflict";
                invalid: "invalid";
                missing: "missing";
            }>]>>;
            harm: z.ZodBoolean;
            reason: z.ZodOptional<z.ZodString>;
            remarks: z.ZodArray<z.ZodObject<{
                about: z.ZodString;
                note: z.ZodString;
                evidence: z.ZodOptional<z.ZodObject<{
                    label: z.ZodLiteral<"evidence">;
                    quote: z.ZodString;
                }, z.core.$strip>>;
            }, z.core.$strip>>;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
    corrections: z.ZodArray<z.ZodObject<{
        label: z.ZodEnum<{
            evidence: "evidence";
            organizer: "organizer";
        }>;
        type: z.ZodEnum<{
            appeal: "appeal";
            disqualify: "disqualify";
            reinstate: "reinstate";
        }>;
        entry: z.ZodInt;
        by: z.ZodString;
        at: z.ZodISODateTime;
        reason: z.ZodString;
    }, z.core.$strip>>;
    seed: z.ZodOptional<z.ZodEnum<{
        revealed: "revealed";
        withheld: "withheld";
    }>>;
    refund: z.ZodOptional<z.ZodString>;
    uncertain: z.ZodArray<z.ZodObject<{
        label: z.ZodLiteral<"uncertain">;
        entry: z.ZodOptional<z.ZodInt>;
        note: z.ZodString;
    }, z.core.$strip>>;
    transactions: z.ZodArray<z.ZodObject<{
        hash: z.ZodString;
        gasUsed: z.ZodString;
    }, z.core.$strip>>;
    markdown: z.ZodString;
}, z.core.$strip>;
export type ContestResult = z.infer<typeof contestResultSchema>;
export declare const contestSummarySchema: z.ZodObject<{
    contest: z.ZodString;
    phase: z.ZodEnum<{
        appeals: "appeals";
        corrections: "corrections";
        "endorse-commit": "endorse-commit";
        "endorse-reveal": "endorse-reveal";
        entering: "entering";
        payable: "payable";
        "rank-commit": "rank-commit";
        "rank-reveal": "rank-reveal";
        registering: "registering";
        settled: "settled";
        unknown: "unknown";
        upcoming: "upcoming";
    }>;
    phaseEndsAt: z.ZodOptional<z.ZodISODateTime>;
    token: z.ZodObject<{
        address: z.ZodString;
        symbol: z.ZodString;
        decimals: z.ZodInt;
    }, z.core.$strip>;
    title: z.ZodString;
    publisher: z.ZodString;
    prizes: z.ZodArray<z.ZodString>;
    closes: z.ZodISODateTime;
}, z.core.$strip>;
export type ContestSummary = z.infer<typeof contestSummarySchema>;
export {};
