//! The fields of a struct or variant, their attributes, and the code for each direction.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Expr, Fields, Ident, Result, Token, Type, ext::IdentExt, meta::ParseNestedMeta, parenthesized};

/// A value that is stored but not kept, because the fields imply it.
struct Implied {
    name: Ident,
    ty: Type,
    value: Expr,
}

enum Presence {
    Always,
    When(Expr),
    Flag { word: Ident, mask: Expr },
}

struct Field {
    name: Ident,
    ty: Type,
    before: Vec<Implied>,
    presence: Presence,
    codec: Expr,
    pad: bool,
}

impl Field {
    fn parse_attribute(&mut self, meta: &ParseNestedMeta<'_>) -> Result<()> {
        let inner;
        if meta.path.is_ident("with") {
            self.codec = meta.value()?.parse()?;
        } else if meta.path.is_ident("when") {
            self.presence = Presence::When(meta.value()?.parse()?);
        } else if meta.path.is_ident("pad") {
            self.pad = true;
        } else if meta.path.is_ident("flag") {
            parenthesized!(inner in meta.input);
            let word = inner.parse()?;
            inner.parse::<Token![,]>()?;
            self.presence = Presence::Flag { word, mask: inner.parse()? };
        } else if meta.path.is_ident("before") {
            parenthesized!(inner in meta.input);
            let name = inner.parse()?;
            inner.parse::<Token![:]>()?;
            let ty = inner.parse()?;
            inner.parse::<Token![=]>()?;
            self.before.push(Implied { name, ty, value: inner.parse()? });
        } else {
            return Err(meta.error("expected `with`, `when`, `flag`, `before` or `pad`"));
        }
        Ok(())
    }

    /// The variable that holds the value while `name` is a reference to it, so that attributes read alike in both
    /// directions.
    fn owner(&self) -> Ident {
        format_ident!("owned_{}", self.name)
    }
}

/// The fields of one struct or variant, in stored order.
pub(crate) struct Layout {
    fields: Vec<Field>,
    is_tuple: bool,
}

impl Layout {
    pub(crate) fn parse(declared: &Fields) -> Result<Self> {
        let mut fields = Vec::new();
        for (index, declaration) in declared.iter().enumerate() {
            let mut field = Field {
                name: declaration.ident.clone().unwrap_or_else(|| format_ident!("field{index}")),
                ty: declaration.ty.clone(),
                before: Vec::new(),
                presence: Presence::Always,
                codec: syn::parse_quote!(crate::wire::Plain),
                pad: false,
            };
            for attribute in declaration.attrs.iter().filter(|attribute| attribute.path().is_ident("wire")) {
                attribute.parse_nested_meta(|meta| field.parse_attribute(&meta))?;
            }
            fields.push(field);
        }
        Ok(Self { fields, is_tuple: matches!(declared, Fields::Unnamed(_)) })
    }

    /// The fields' names in braces or brackets, which serve both as a constructor and as a pattern.
    pub(crate) fn shape(&self) -> TokenStream {
        let names = self.fields.iter().map(|field| &field.name);
        if self.is_tuple { quote!((#(#names),*)) } else { quote!({ #(#names),* }) }
    }

    /// Statements that read each field into a variable of its name.
    pub(crate) fn read(&self) -> TokenStream {
        let steps = self.fields.iter().map(|field| {
            let Field { name, ty, codec, .. } = field;
            let owner = field.owner();
            let label = name.unraw().to_string();
            let add_path = (!self.is_tuple).then(|| quote!(.map_err(|error| error.in_field(#label))));
            let before = field.before.iter().map(|Implied { name, ty, .. }| {
                let label = name.to_string();
                quote!(let #name: #ty = reader.read().map_err(|error| error.in_field(#label))?;)
            });
            let value = quote!(crate::wire::Codec::decode(&#codec, reader) #add_path?);
            let value = match &field.presence {
                Presence::Always => value,
                Presence::When(test) => quote!(if #test { Some(#value) } else { None }),
                Presence::Flag { word, mask } => {
                    quote!(if crate::wire::has_bits(#word.clone(), #mask) { Some(#value) } else { None })
                }
            };
            let pad = field.pad.then(|| quote!(reader.align() #add_path?;));
            quote!(#(#before)* let #owner: #ty = #value; let #name = &#owner; #pad)
        });
        let moves = self.fields.iter().map(|field| {
            let name = &field.name;
            let owner = field.owner();
            quote!(let #name = #owner;)
        });
        quote!(#(#steps)* #(#moves)*)
    }

    /// Statements that write each field from a variable of its name.
    pub(crate) fn write(&self) -> TokenStream {
        let steps = self.fields.iter().map(|field| {
            let Field { name, codec, .. } = field;
            let before = field.before.iter().map(|Implied { name, ty, value }| {
                let flags = self.flags_in(name);
                quote!(let #name: #ty = writer.narrow(#value); #flags writer.write(&#name);)
            });
            let flags = self.flags_in(name);
            let flags = (!flags.is_empty()).then(|| quote!(let #name = *#name; #flags let #name = &#name;));
            let put = quote!(crate::wire::Codec::encode(&#codec, #name, writer););
            let label = name.unraw().to_string();
            let put = match &field.presence {
                Presence::Always => put,
                Presence::Flag { .. } => quote!(if let Some(#name) = #name { #put }),
                Presence::When(test) => quote! {
                    writer.check_presence(#label, #test, #name.is_some());
                    if let Some(#name) = #name { #put }
                },
            };
            let pad = field.pad.then(|| quote!(writer.align();));
            quote!(#(#before)* #flags #put #pad)
        });
        quote!(#(#steps)*)
    }

    /// Sets or clears, in the word called `holder`, the bit of each optional field that it announces.
    fn flags_in(&self, holder: &Ident) -> TokenStream {
        let updates = self.fields.iter().filter_map(|Field { name, presence, .. }| match presence {
            Presence::Flag { word, mask } if word == holder => {
                Some(quote!(let #holder = crate::wire::with_bits(#holder, #mask, #name.is_some());))
            }
            _ => None,
        });
        quote!(#(#updates)*)
    }

    /// An expression that describes the fields as a `Node`.
    pub(crate) fn tree(&self) -> TokenStream {
        if self.is_tuple
            && let [only] = self.fields.as_slice()
        {
            let name = &only.name;
            return quote!(crate::wire::Describe::describe(#name));
        }
        let entries = self.fields.iter().map(|Field { name, .. }| {
            let label = name.unraw().to_string();
            quote!((#label, #name as &dyn crate::wire::Describe))
        });
        quote!(crate::wire::Node::of_fields(&[#(#entries),*]))
    }
}
