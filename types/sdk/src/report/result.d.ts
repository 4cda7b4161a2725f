import { z } from 'zod';
declare const votesSchema: z.ZodObject<{
    panel: z.ZodInt;
    yes: z.ZodInt;
    no: z.ZodInt;
    abstain: z.ZodInt;
    missing: z.ZodInt;
    invalid: z.ZodInt;
    models: z.ZodInt;
    ballots: z.ZodArray<z.ZodObject<{
        critic: z.ZodString;
        vote: z.ZodEnum<{
            abstain: "abstain";
            no: "no";
            yes: "yes";
        }>;
        reason: z.ZodString;
        snapshot: z.ZodBoolean;
    }, z.core.$strip>>;
}, z.core.$strip>;
export type Votes = z.infer<typeof votesSchema>;
declare const claimSchema: z.ZodObject<{
    id: z.ZodString;
    text: z.ZodString;
    quote: z.ZodString;
    source: z.ZodObject<{
        id: z.ZodString;
        uri: z.ZodString;
        title: z.ZodString;
        kind: z.ZodOptional<z.ZodEnum<{
            document: "document";
            web: "web";
        }>>;
        publishedAt: z.ZodOptional<z.ZodString>;
        retrievedAt: z.ZodOptional<z.ZodISODate>;
        subject: z.ZodOptional<z.ZodString>;
        author: z.ZodOptional<z.ZodString>;
        period: z.ZodOptional<z.ZodString>;
        effectiveFrom: z.ZodOptional<z.ZodString>;
        replaces: z.ZodOptional<z.ZodArray<z.ZodString>>;
        replacedBy: z.ZodOptional<z.ZodObject<{
            source: z.ZodString;
            from: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>>;
        language: z.ZodOptional<z.ZodString>;
    }, z.core.$strip>;
    context: z.ZodOptional<z.ZodObject<{
        text: z.ZodString;
        start: z.ZodInt;
        end: z.ZodInt;
        heading: z.ZodOptional<z.ZodString>;
        page: z.ZodOptional<z.ZodInt>;
    }, z.core.$strip>>;
    task: z.ZodInt;
    researcher: z.ZodString;
    verdict: z.ZodEnum<{
        approved: "approved";
        rejected: "rejected";
        unverifiable: "unverifiable";
    }>;
    reason: z.ZodString;
    votes: z.ZodObject<{
        panel: z.ZodInt;
        yes: z.ZodInt;
        no: z.ZodInt;
        abstain: z.ZodInt;
        missing: z.ZodInt;
        invalid: z.ZodInt;
        models: z.ZodInt;
        ballots: z.ZodArray<z.ZodObject<{
            critic: z.ZodString;
            vote: z.ZodEnum<{
                abstain: "abstain";
                no: "no";
                yes: "yes";
            }>;
            reason: z.ZodString;
            snapshot: z.ZodBoolean;
        }, z.core.$strip>>;
    }, z.core.$strip>;
}, z.core.$strip>;
export type ResultClaim = z.infer<typeof claimSchema>;
declare const sentenceSchema: z.ZodObject<{
    text: z.ZodString;
    claims: z.ZodArray<z.ZodString>;
    aspect: z.ZodOptional<z.ZodString>;
    inference: z.ZodBoolean;
    sources: z.ZodInt;
}, z.core.$strip>;
export type ResultSentence = z.infer<typeof sentenceSchema>;
declare const panelAnswerSchema: z.ZodObject<{
    critic: z.ZodString;
    vote: z.ZodEnum<{
        abstained: "abstained";
        answered: "answered";
        failed: "failed";
        invalid: "invalid";
    }>;
    answer: z.ZodNullable<z.ZodUnion<readonly [z.ZodBoolean, z.ZodInt, z.ZodString]>>;
    display: z.ZodNullable<z.ZodString>;
    claims: z.ZodArray<z.ZodString>;
    reason: z.ZodString;
    engine: z.ZodEnum<{
        lexical: "lexical";
        llm: "llm";
        local: "local";
    }>;
    models: z.ZodArray<z.ZodString>;
}, z.core.$strip>;
export type PanelAnswer = z.infer<typeof panelAnswerSchema>;
export declare const askOutcomeSchema: z.ZodObject<{
    status: z.ZodEnum<{
        attested: "attested";
        split: "split";
        unanswered: "unanswered";
    }>;
    answer: z.ZodNullable<z.ZodUnion<readonly [z.ZodBoolean, z.ZodInt, z.ZodString]>>;
    display: z.ZodNullable<z.ZodString>;
    encoded: z.ZodNullable<z.ZodString>;
    agreed: z.ZodInt;
    panel: z.ZodInt;
    threshold: z.ZodInt;
    models: z.ZodNullable<z.ZodInt>;
    questionHash: z.ZodString;
    ask: z.ZodString;
    format: z.ZodDiscriminatedUnion<[z.ZodObject<{
        type: z.ZodLiteral<"bool">;
    }, z.core.$strict>, z.ZodObject<{
        type: z.ZodLiteral<"uint">;
        unit: z.ZodOptional<z.ZodString>;
        scale: z.ZodInt;
        rounding: z.ZodEnum<{
            down: "down";
            nearest: "nearest";
            up: "up";
        }>;
    }, z.core.$strict>, z.ZodObject<{
        type: z.ZodLiteral<"choice">;
        options: z.ZodArray<z.ZodString>;
    }, z.core.$strict>, z.ZodObject<{
        type: z.ZodLiteral<"text">;
    }, z.core.$strict>], "type">;
    evidence: z.ZodOptional<z.ZodString>;
    answeredAt: z.ZodOptional<z.ZodISODateTime>;
    validUntil: z.ZodOptional<z.ZodISODateTime>;
    caution: z.ZodOptional<z.ZodString>;
    answers: z.ZodArray<z.ZodObject<{
        critic: z.ZodString;
        vote: z.ZodEnum<{
            abstained: "abstained";
            answered: "answered";
            failed: "failed";
            invalid: "invalid";
        }>;
        answer: z.ZodNullable<z.ZodUnion<readonly [z.ZodBoolean, z.ZodInt, z.ZodString]>>;
        display: z.ZodNullable<z.ZodString>;
        claims: z.ZodArray<z.ZodString>;
        reason: z.ZodString;
        engine: z.ZodEnum<{
            lexical: "lexical";
            llm: "llm";
            local: "local";
        }>;
        models: z.ZodArray<z.ZodString>;
    }, z.core.$strip>>;
}, z.core.$strip>;
export type AskOutcome = z.infer<typeof askOutcomeSchema>;
export declare const resultSchema: z.ZodObject<{
    version: z.ZodLiteral<1>;
    status: z.ZodEnum<{
        answered: "answered";
        expired: "expired";
        partial: "partial";
        unanswered: "unanswered";
    }>;
    bounty: z.ZodString;
    question: z.ZodString;
    language: z.ZodString;
    postedOn: z.ZodISODate;
    private: z.ZodBoolean;
    ask: z.ZodOptional<z.ZodObject<{
        status: z.ZodEnum<{
            attested: "attested";
            split: "split";
            unanswered: "unanswered";
        }>;
        answer: z.ZodNullable<z.ZodUnion<readonly [z.ZodBoolean, z.ZodInt, z.ZodString]>>;
        display: z.ZodNullable<z.ZodString>;
        encoded: z.ZodNullable<z.ZodString>;
        agreed: z.ZodInt;
        panel: z.ZodInt;
        threshold: z.ZodInt;
        models: z.ZodNullable<z.ZodInt>;
        questionHash: z.ZodString;
        ask: z.ZodString;
        format: z.ZodDiscriminatedUnion<[z.ZodObject<{
            type: z.ZodLiteral<"bool">;
        }, z.core.$strict>, z.ZodObject<{
            type: z.ZodLiteral<"uint">;
            unit: z.ZodOptional<z.ZodString>;
            scale: z.ZodInt;
            rounding: z.ZodEnum<{
                down: "down";
                nearest: "nearest";
                up: "up";
            }>;
        }, z.core.$strict>, z.ZodObject<{
            type: z.ZodLiteral<"choice">;
            options: z.ZodArray<z.ZodString>;
        }, z.core.$strict>, z.ZodObject<{
            type: z.ZodLiteral<"text">;
        }, z.core.$strict>], "type">;
        evidence: z.ZodOptional<z.ZodString>;
        answeredAt: z.ZodOptional<z.ZodISODateTime>;
        validUntil: z.ZodOptional<z.ZodISODateTime>;
        caution: z.ZodOptional<z.ZodString>;
        answers: z.ZodArray<z.ZodObject<{
            critic: z.ZodString;
            vote: z.ZodEnum<{
                abstained: "abstained";
                answered: "answered";
                failed: "failed";
                invalid: "invalid";
            }>;
            answer: z.ZodNullable<z.ZodUnion<readonly [z.ZodBoolean, z.ZodInt, z.ZodString]>>;
            display: z.ZodNullable<z.ZodString>;
            claims: z.ZodArray<z.ZodString>;
            reason: z.ZodString;
            engine: z.ZodEnum<{
                lexical: "lexical";
                llm: "llm";
                local: "local";
            }>;
            models: z.ZodArray<z.ZodString>;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
    report: z.ZodObject<{
        markdown: z.ZodString;
        sentences: z.ZodArray<z.ZodObject<{
            text: z.ZodString;
            claims: z.ZodArray<z.ZodString>;
            aspect: z.ZodOptional<z.ZodString>;
            inference: z.ZodBoolean;
            sources: z.ZodInt;
        }, z.core.$strip>>;
        notEstablished: z.ZodArray<z.ZodString>;
        disagreements: z.ZodArray<z.ZodTuple<[z.ZodString, z.ZodString], null>>;
        dropped: z.ZodInt;
    }, z.core.$strip>;
    claims: z.ZodArray<z.ZodObject<{
        id: z.ZodString;
        text: z.ZodString;
        quote: z.ZodString;
        source: z.ZodObject<{
            id: z.ZodString;
            uri: z.ZodString;
            title: z.ZodString;
            kind: z.ZodOptional<z.ZodEnum<{
                document: "document";
                web: "web";
            }>>;
            publishedAt: z.ZodOptional<z.ZodString>;
            retrievedAt: z.ZodOptional<z.ZodISODate>;
            subject: z.ZodOptional<z.ZodString>;
            author: z.ZodOptional<z.ZodString>;
            period: z.ZodOptional<z.ZodString>;
            effectiveFrom: z.ZodOptional<z.ZodString>;
            replaces: z.ZodOptional<z.ZodArray<z.ZodString>>;
            replacedBy: z.ZodOptional<z.ZodObject<{
                source: z.ZodString;
                from: z.ZodOptional<z.ZodString>;
            }, z.core.$strip>>;
            language: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>;
        context: z.ZodOptional<z.ZodObject<{
            text: z.ZodString;
            start: z.ZodInt;
            end: z.ZodInt;
            heading: z.ZodOptional<z.ZodString>;
            page: z.ZodOptional<z.ZodInt>;
        }, z.core.$strip>>;
        task: z.ZodInt;
        researcher: z.ZodString;
        verdict: z.ZodEnum<{
            approved: "approved";
            rejected: "rejected";
            unverifiable: "unverifiable";
        }>;
        reason: z.ZodString;
        votes: z.ZodObject<{
            panel: z.ZodInt;
            yes: z.ZodInt;
            no: z.ZodInt;
            abstain: z.ZodInt;
            missing: z.ZodInt;
            invalid: z.ZodInt;
            models: z.ZodInt;
            ballots: z.ZodArray<z.ZodObject<{
                critic: z.ZodString;
                vote: z.ZodEnum<{
                    abstain: "abstain";
                    no: "no";
                    yes: "yes";
                }>;
                reason: z.ZodString;
                snapshot: z.ZodBoolean;
            }, z.core.$strip>>;
        }, z.core.$strip>;
    }, z.core.$strip>>;
    tasks: z.ZodArray<z.ZodObject<{
        task: z.ZodInt;
        aspect: z.ZodString;
        question: z.ZodString;
    }, z.core.$strip>>;
    notices: z.ZodArray<z.ZodObject<{
        kind: z.ZodEnum<{
            blocked: "blocked";
            down: "down";
            "no-hits": "no-hits";
            "rate-limited": "rate-limited";
            skipped: "skipped";
        }>;
        subject: z.ZodString;
        message: z.ZodString;
    }, z.core.$strip>>;
    agents: z.ZodArray<z.ZodObject<{
        role: z.ZodString;
        address: z.ZodString;
        peer: z.ZodString;
        engine: z.ZodEnum<{
            lexical: "lexical";
            llm: "llm";
            local: "local";
        }>;
        models: z.ZodArray<z.ZodString>;
    }, z.core.$strip>>;
    librarians: z.ZodArray<z.ZodObject<{
        address: z.ZodString;
        peer: z.ZodString;
    }, z.core.$strip>>;
    usage: z.ZodOptional<z.ZodObject<{
        inputTokens: z.ZodInt;
        outputTokens: z.ZodInt;
        costUsd: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strip>>;
    settlement: z.ZodObject<{
        state: z.ZodEnum<{
            closed: "closed";
            open: "open";
        }>;
        token: z.ZodObject<{
            address: z.ZodString;
            symbol: z.ZodString;
            decimals: z.ZodInt;
        }, z.core.$strip>;
        budget: z.ZodString;
        refund: z.ZodString;
        payouts: z.ZodArray<z.ZodObject<{
            role: z.ZodString;
            address: z.ZodString;
            payee: z.ZodString;
            amount: z.ZodString;
        }, z.core.$strip>>;
        transactions: z.ZodArray<z.ZodObject<{
            hash: z.ZodString;
            gasUsed: z.ZodString;
        }, z.core.$strip>>;
    }, z.core.$strip>;
}, z.core.$strip>;
/** What a bounty came to. It is plain JSON, and the bundle's `result.json`. */
export type Result = z.infer<typeof resultSchema>;
/** A result before its report is rendered. */
export type Findings = Omit<Result, 'report'> & {
    report: Omit<Result['report'], 'markdown'>;
};
export {};
