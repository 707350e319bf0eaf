import Handlebars from 'handlebars';

export type Template = Handlebars.TemplateDelegate;
export const { compile } = Handlebars;
