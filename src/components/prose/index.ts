// What a chapter may use without importing it.
import Exercise from '../exercises/Exercise.astro';
import Predict from '../exercises/Predict.astro';
import Aloud from './Aloud.astro';
import Napkin from './Napkin.astro';
import Source from './Source.astro';
import Term from './Term.astro';
import { Word } from './Word.tsx';

export const chapterComponents = { Aloud, Exercise, Napkin, Predict, Source, Term, Word };
