package dev.cobtab.mapping.plan;

/** What a region holds, in source order: fields, and the regions inside it. */
sealed interface RegionPart permits Field, Region {}
