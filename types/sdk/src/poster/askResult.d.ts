import { z } from 'zod';
import { type Result } from './../report/result.js';
export declare const askResultSchema: z.ZodObject<{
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
    question: z.ZodString;
    bounty: z.ZodString;
    reused: z.ZodBoolean;
    warnings: z.ZodArray<z.ZodObject<{
        kind: z.ZodEnum<{
            future: "future";
            "moving-target": "moving-target";
            "no-format": "no-format";
            "no-unit": "no-unit";
            "two-questions": "two-questions";
            "wrong-type": "wrong-type";
        }>;
        message: z.ZodString;
    }, z.core.$strip>>;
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
    settlement: z.ZodOptional<z.ZodObject<{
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
    }, z.core.$strip>>;
}, z.core.$strip>;
/** What an asker is given. It is plain JSON. */
export type AskResult = z.infer<typeof askResultSchema>;
export declare const askPreviewSchema: z.ZodObject<{
    asker: z.ZodString;
    questionHash: z.ZodString;
    query: z.ZodObject<{
        question: z.ZodString;
        answerType: z.ZodInt;
        options: z.ZodString;
        optionCount: z.ZodInt;
        sources: z.ZodString;
        panel: z.ZodArray<z.ZodString>;
        threshold: z.ZodInt;
        validSeconds: z.ZodInt;
    }, z.core.$strip>;
    disclosure: z.ZodString;
    warnings: z.ZodArray<z.ZodObject<{
        kind: z.ZodEnum<{
            future: "future";
            "moving-target": "moving-target";
            "no-format": "no-format";
            "no-unit": "no-unit";
            "two-questions": "two-questions";
            "wrong-type": "wrong-type";
        }>;
        message: z.ZodString;
    }, z.core.$strip>>;
    earlier: z.ZodOptional<z.ZodObject<{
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
        question: z.ZodString;
        bounty: z.ZodString;
        reused: z.ZodBoolean;
        warnings: z.ZodArray<z.ZodObject<{
            kind: z.ZodEnum<{
                future: "future";
                "moving-target": "moving-target";
                "no-format": "no-format";
                "no-unit": "no-unit";
                "two-questions": "two-questions";
                "wrong-type": "wrong-type";
            }>;
            message: z.ZodString;
        }, z.core.$strip>>;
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
        settlement: z.ZodOptional<z.ZodObject<{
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
        }, z.core.$strip>>;
    }, z.core.$strip>>;
}, z.core.$strip>;
/** What an asker is told before paying. */
export type AskPreview = z.infer<typeof askPreviewSchema>;
/** The answer in the result of an ask's bounty, or `undefined` if the bounty was for a report. */
export declare function askResultOf(result: Result, warnings?: AskResult['warnings']): AskResult | undefined;
